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
    claims: [verdict = vanishing]
  - question: >-
      Batch norm rescales each unit's z to mean 0 and spread 1 over the batch. It acts on the way
      forward. Why should it help the way back?
    text: >-
      Because the error goes back through the same rescaling. Where z had shrunk, dividing by its
      small spread multiplies the error up: see the norm column. The whole factor is now {factor}.
    set: {norm: batch}
    view: chain
    claims: [factor > 0.85]
  - text: >-
      The same sigmoids, with the same weights, now get {train_accuracy} of the training points. The
      test curve swings, since it uses averages from earlier batches.
    view: overview
    steps: 2500
    claims: [train_accuracy > 85%]
  - text: >-
      With a lower learning rate the weights settle, those averages catch up, and the test points
      get {accuracy} too.
    set: {lr: 0.001}
    steps: 600
    claims: [accuracy > 92%]
  - text: >-
      Now thirty ReLU layers with Xavier's weights. Layer 1 gets one part in {error[30] / error[1]}
      of the error, and the loss stays at chance.
    restart: true
    set: {depth: 30, activation: relu}
    steps: 300
    claims: [verdict = vanishing]
  - question: A residual layer adds its input to its output. What is the derivative of "add the input"?
    text: >-
      One. Whatever the weights and slopes lose, the error also goes back along the skip, untouched.
      The skip column shows it making up the difference, and the whole factor is close to 1.
    set: {residual: "on"}
    view: chain
    claims: [factor > 0.85, factor < 1.15]
  - text: >-
      All thirty layers learn, and get {accuracy}. A caution: He et al. found that deep plain
      networks got worse even with batch norm, when their gradients did not vanish. Residuals cure
      vanishing here, but that is not all that they do.
    view: overview
    steps: 1500
    claims: [accuracy > 95%]
