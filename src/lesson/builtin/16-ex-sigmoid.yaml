gradfall: 1
title: "Exercise: keep the sigmoids"
summary: Reach 95% with ten sigmoid layers.
stages:
  - text: Reach 95% on the test points without changing the activation or the depth. Now it gets {accuracy}. `o` lists every setting.
exercise:
  locked: [activation, depth]
  goal: [accuracy >= 95%]
  steps: 4000
  answer: {init: gaussian, optimizer: adam, lr: 0.003}
