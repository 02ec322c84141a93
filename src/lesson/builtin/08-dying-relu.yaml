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
    claims: ["flat[1] > 40%", "dead[1] = 0", "flat[1] < 60%"]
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
    claims: ["dead[3] > 70%", "bias[3] = -2"]
  - question: Training moves biases. Will it bring these back to 0?
    text: >-
      No. A bias moves by its gradient, and a dead unit's gradient is 0. After {step} steps
      {dead[3]} of layer 3 is dead, its biases average {bias[3]}, and the network gets {accuracy}.
    view: overview
    steps: 1000
    claims: ["dead[3] > 70%", accuracy < 80%, "bias[3] < -1.95", verdict = dead]
  - question: Leaky ReLU has a small slope below zero, usually 0.01, so that no unit is ever quite dead. Is that enough?
    text: >-
      Not here. No unit is dead now, but a unit below zero passes back only a hundredth, and nearly
      all values are there: layer 3's typical slope is {slope[3]}. After as many steps it gets
      {accuracy}.
    restart: true
    set: {bias: -2, activation: leaky-relu}
    steps: 1000
    claims: ["dead[3] = 0", accuracy < 80%, "slope[3] < 0.32"]
  - text: >-
      A slope of 0.2 lets enough through, and the network gets {accuracy}. Yet the biases have
      hardly moved: in layer 3 their mean is {bias[3]}, and most of its values are still below zero.
      It is the weights that have learned, through the leak.
    restart: true
    set: {bias: -2, activation: leaky-relu, slope: 0.2}
    steps: 4000
    claims: [accuracy > 92%, "bias[1] < -1.8", "bias[3] < -1.8", "slope[3] < 0.72"]
