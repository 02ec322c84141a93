gradfall: 1
title: "Exercise: not a number"
summary: Tame a network that overflows at once, and make it sound as well as right.
settings: {activation: relu, init: gaussian}
stages:
  - text: Reach 95% with a test loss under 0.2, without changing the activation, the depth or how the weights are drawn.
exercise:
  locked: [activation, depth, init, sigma, gain]
  goal: [accuracy >= 95%, test_loss < 0.2]
  steps: 3000
  answer: {norm: layer}
