gradfall: 1
title: Batch norm and residuals
summary: Two cures that change the network itself, so that the start matters less.
source: Residuals are from He et al. 2016, whose networks were convolutional and had batch norm too.
settings: {batch: 128}
stages:
  - text: >-
      The stalled sigmoid network again. Each layer multiplies the error by {factor}. Another
      activation or init would help. So would changing what a layer is.
    steps: 200
    claims: [verdict = vanishing, factor < 0.3]
  - question: >-
      Batch norm rescales each unit's z to mean 0 and spread 1 over the batch. It acts on the way
      forward. Why should it help the way back?
    text: >-
      Because the error goes back through the same rescaling. Where z had shrunk, dividing by its
      small spread makes the error larger: see the norm column. The whole factor is now {factor}.
    set: {norm: batch}
    view: chain
    claims: [factor > 0.85]
  - text: >-
      The same sigmoids, from the same weights, now get {train_accuracy} of the training points. The
      test points get {accuracy}. They are rescaled by averages from earlier batches, which lag
      while the weights move fast, so their score can jump about.
    view: overview
    steps: 2500
    claims: [train_accuracy > 85%]
  - text: >-
      A lower learning rate lets the weights settle, and the averages with them. It ends with
      {train_accuracy} of the training points, and {accuracy} of the test points.
    set: {lr: 0.001}
    steps: 600
    claims: [accuracy > 92%, accuracy > 0.95 * train_accuracy]
  - text: >-
      Now thirty ReLU layers with Xavier's weights. After 300 steps layer 1's gradient is {grad[1]},
      and the loss is still at chance.
    restart: true
    set: {depth: 30, activation: relu}
    steps: 300
    claims: [verdict = vanishing, train_loss > 0.98 * chance, "grad[1] < 1e-3"]
  - question: A residual layer adds its input to its output. What is the derivative of "add the input"?
    text: >-
      One. Whatever the weights and slopes lose, the error also goes back along the skip, untouched.
      The branch is scaled by 1/√30, so it adds only a little: see the skips column. The whole
      factor is {factor}.
    set: {residual: "on"}
    view: chain
    claims: [factor > 0.85, factor < 1.15]
  - text: >-
      All thirty layers learn, and get {accuracy}. A caution: He et al. found that deep plain
      networks got worse even with batch norm, when their gradients did not vanish. Residuals cure
      vanishing here, but that is not all that they do.
    view: overview
    steps: 1500
    claims: [accuracy > 95%, "grad[1] > 0.1 * grad[30]"]
