gradfall: 1
title: "Exercise: a short memory"
summary: An LSTM that forgets as fast as a plain RNN. Find out why.
settings: {model: lstm, forget-bias: -2, samples: 5000, test-split: 0.05, optimizer: adam, lr: 0.003, clip: 1}
stages:
  - text: This LSTM must name the first of 50 symbols. Reach 95% without changing the model or the optimizer. Now it gets {accuracy}.
exercise:
  locked: [model, optimizer]
  goal: [accuracy >= 95%]
  steps: 2000
  answer: {forget-bias: 3}
