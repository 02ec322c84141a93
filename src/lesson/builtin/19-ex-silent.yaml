gradfall: 1
title: "Exercise: the silent layers"
summary: Find out why nothing gets through, and wake the network without touching its biases.
settings: {depth: 4, activation: relu, init: he, bias: -3}
stages:
  - text: Reach 95% on the test points without changing the biases or the depth, and with no norm. Now it gets {accuracy}. Views `3` and `4` may help.
exercise:
  locked: [bias, bias-sigma, depth, norm]
  goal: [accuracy >= 95%]
  steps: 5000
  answer: {activation: leaky-relu, slope: 0.3, optimizer: adam, lr: 0.005}
