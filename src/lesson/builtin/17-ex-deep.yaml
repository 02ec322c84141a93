gradfall: 1
title: "Exercise: forty layers"
summary: Reach 95% with forty ReLU layers whose weights you may not choose.
settings: {depth: 40, activation: relu}
stages:
  - text: Reach 95% on the test points without changing the depth, the activation, the init or the gain. Now it gets {accuracy}.
exercise:
  locked: [depth, activation, init, gain]
  goal: [accuracy >= 95%]
  steps: 3000
  answer: {residual: "on", lr: 0.02}
