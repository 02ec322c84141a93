gradfall: 1
title: Dying ReLU, and the leaky cure
summary: Sparse is not dead, a dead unit stays dead, and how much leak it takes.
settings: {activation: relu, init: he, depth: 3, lr: 0.1}
stages:
  - question: >-
      In a ReLU layer about half of all values are exactly 0, with slope 0. Is half of the layer
      dead?
    text: >-
      No. Over all of the training rows, {flat[1]} of layer 1's values have slope 0, but {dead[1]} of
      its units are dead. Each unit is off for some points and on for others, and learns from those.
      That is sparse, and it is how ReLU is meant to work.
    view: activation
    layer: 1
    claims: ["flat[1] > 40%", "dead[1] = 0"]
  - text: >-
      Each small map is one unit over the plane: off on one side of a line, and rising on the other.
      Together they get {accuracy} right.
    view: weights
    steps: 1500
    claims: [accuracy > 95%]
  - text: >-
      Now start the biases at -2, as one bad update might leave them. In layer 3, {dead[3]} of the
      units are below zero for every point in the data. That is dead.
    restart: true
    set: {bias: -2}
    view: activation
    layer: 3
    claims: ["dead[3] > 70%"]
  - question: Training moves biases. Will it bring these back up?
    text: >-
      No. A bias moves by its gradient, and a dead unit's gradient is 0. After {step} steps
      {dead[3]} are dead, and the network gets {accuracy}.
    view: overview
    steps: 1000
    claims: ["dead[3] > 70%", accuracy < 80%]
  - question: Leaky ReLU has a small slope below zero, usually 0.01, so that no unit is ever quite dead. Is that enough?
    text: >-
      Not here. No unit is dead now, but a unit below zero passes back only a hundredth, and layer 1
      gets one part in {error[out] / error[1]} of the error. After as many steps it gets {accuracy}.
    restart: true
    set: {bias: -2, activation: leaky-relu}
    steps: 1000
    claims: ["dead[3] = 0", accuracy < 80%]
  - text: >-
      A slope of 0.2 lets enough through. The biases climb back, the units wake, and the network
      gets {accuracy}.
    restart: true
    set: {bias: -2, activation: leaky-relu, slope: 0.2}
    steps: 4000
    claims: [accuracy > 92%]
