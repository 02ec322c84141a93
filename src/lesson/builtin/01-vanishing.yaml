gradfall: 1
title: The sigmoid's quarter
summary: A tour of the screen, why gradients vanish, and why a flat loss is not convergence.
source: After Nielsen, Neural Networks and Deep Learning, ch. 5, which has four hidden layers and handwritten digits.
stages:
  - text: >-
      This network has ten hidden layers, and must learn to tell two spirals apart. The prediction
      pane shows their points, and behind them its answer. So far it is guessing: it gets
      {accuracy} of the test points right. Press `Enter` to go on.
    claims: [accuracy < 65%]
  - text: >-
      Watch it train. The loss says how wrong it is, and "chance" is the loss of pure guessing,
      {chance}. After {step} steps the loss is {train_loss}, and the curve is flat.
    steps: 800
    claims: [train_loss > 0.95 * chance, accuracy < 65%, train_loss < 1.1 * chance]
  - question: >-
      A loss that has stopped falling often means that training is done: the network has
      converged. Has this one?
    text: >-
      No. It still gets {accuracy} right. Look at the gradient bars, one for each layer. A bar is
      how hard the loss pulls on that layer's weights, on a scale of powers of ten. Layer 1 gets
      {grad[10] / grad[1]} times less than layer 10, so it hardly moves.
    claims:
      - error[1] < 1e-4 * error[10]
      - grad[1] < 1e-5
      - verdict = vanishing
      - accuracy < 65%
      - update[1] < 1e-6
      - grad[1] < 1e-3 * grad[10]
  - text: >-
      The middle column says why. The error starts at the output and is passed back, towards the
      input. Each layer multiplies it by about {factor}. That is one factor, many times over, and on
      this scale it makes a straight staircase.
    claims: [factor > 0.17, factor < 0.3]
  - question: >-
      Each layer multiplies the error by its weights, and by the slope of its activation. What is
      the steepest that a sigmoid ever gets?
    text: >-
      A quarter, at z = 0: the peak of the slope's curve. These units sit close to it, with a
      typical slope of {slope[5]}, so even at their best they pass on only a quarter. Nine quarters
      multiplied together are 1 in 262,144.
    view: activation
    layer: 5
    claims: ["saturated[5] = 0", "slope[5] > 0.21", "slope[5] <= 0.25"]
  - question: >-
      ReLU has slope 1 wherever it is active. If we switch to it and keep the very same weights,
      what will the bars do?
    text: >-
      They level out at once; the thin ticks show where they were. Layer 1 now gets
      {grad[1] / grad[10]} times layer 10's gradient. Not one more step has been taken. The error
      simply gets through.
    view: overview
    layer: 1
    set: {activation: relu}
    claims: ["grad[1] > 0.03 * grad[10]", "grad[1] < 3 * grad[10]", step = 800]
  - text: >-
      Now every layer can learn. At a slightly lower rate the loss leaves the chance line, the
      spiral forms, and the network gets {accuracy} right.
    set: {lr: 0.02}
    steps: 4000
    claims: [accuracy > 95%, train_loss < 0.3 * chance]
  - text: >-
      This is what convergence looks like: the loss is {train_loss}, far below chance, and if the
      gradients are small now, it is because little error is left. Try it yourself: `s` and `r`
      switch back and forth, and `Enter` returns to the lesson.
    steps: 1500
    claims: [train_loss < 0.2 * chance, verdict = healthy, "grad[1] > 0.03 * grad[10]"]
