gradfall: 1
title: Corners and steps
summary: ReLU's derivative at 0, and why a step function cannot learn.
settings: {activation: tanh, depth: 3, init: he}
stages:
  - text: >-
      Backpropagation needs a derivative: the slope of the curve at a point. For a smooth curve such
      as tanh, that has a plain meaning. Look closer and closer at z = 0.
    view: activation
    layer: 2
  - text: >-
      Sixty times closer, the curve is a straight line. That line's slope, 1, is the derivative.
    explore: 2
  - question: Now ReLU, just as close. Does it straighten too?
    text: >-
      Never. The corner looks the same at every scale: slope 0 on the left and 1 on the right. At
      exactly 0 there is no derivative, so a program must choose one. PyTorch takes 0, as the dot
      shows.
    set: {activation: relu}
    explore: 2
  - question: Does the choice matter? Let us take 1 in place of 0, and train.
    text: >-
      Hardly. A sum of random numbers is almost never exactly 0, so the rule is almost never used.
      The network gets {accuracy}.
    view: overview
    set: {kink: 1}
    steps: 2000
    claims: [accuracy > 95%]
  - text: >-
      It can matter. Behind a layer of one unit, with zero biases, z is exactly 0 whenever that unit
      is off: see the spike. With the usual rule, {flat[2]} of layer 2's values pass no gradient,
      and not the usual half.
    restart: true
    set: {activation: relu, layers: [1, 256]}
    view: activation
    claims: ["flat[2] > 65%"]
  - question: >-
      The first artificial neurons simply fired or did not: a step from 0 to 1. It is smooth
      everywhere but at one point, just like ReLU. Can it learn?
    text: >-
      No. Its slope is 0 on both sides. A small change to a weight changes nothing at all, so the
      gradient has nothing to say.
    restart: true
    set: {activation: step}
    claims: ["flat[2] = 100%", "grad[1] = 0"]
  - text: >-
      Only the output layer trains, on whatever the hidden layers happened to start as, and it gets
      {accuracy}. A corner is harmless. Flatness is what stops learning.
    view: overview
    steps: 1000
    claims: ["grad[3] = 0", "grad[out] > 0", accuracy < 95%, "grad[1] = 0"]
