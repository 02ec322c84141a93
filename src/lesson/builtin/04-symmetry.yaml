gradfall: 1
title: Zero and constant weights
summary: Why weights must start random. Either nothing moves, or a layer is one neuron.
settings: {depth: 3, activation: tanh, init: zero}
stages:
  - question: >-
      Random starting weights seem untidy. Why not start them all at zero, and let training sort
      them out?
    text: >-
      Every weight's gradient is exactly 0. A gradient is error times input. The errors come back
      through weights of 0, and the inputs are tanh(0), which is 0. After {step} steps the loss is
      still {train_loss}.
    steps: 400
    claims:
      - grad[1] = 0
      - grad[3] = 0
      - grad[out] = 0
      - verdict = symmetric
      - error[3] = 0
      - signal[3] = 0
      - train_loss > 0.99 * chance
  - text: >-
      A sigmoid gives 0.5 at zero, so with it the output layer has an input, and a gradient of
      {grad[out]}. The hidden layers still get nothing back through its zero weights.
    restart: true
    set: {activation: sigmoid, batch: 33}
    claims: ["grad[out] > 0", "grad[3] = 0", "mean[3] = 0.5", "grad[1] = 0"]
  - text: >-
      One step later the output's weights are no longer zero, and the error reaches layer 3. Each
      step wakes one more layer.
    steps: 1
    claims: ["grad[3] > 0", "grad[2] = 0", "weights[out] > 0"]
  - question: Two more steps, and all of them are awake. Will the network learn now?
    text: >-
      No. This is layer 2's matrix, a row for each unit, and all the rows are the same. Equal units
      get equal gradients, so they stay equal for ever: {distinct[2]} distinct unit of 32.
    view: weights
    layer: 2
    steps: 1000
    claims: ["distinct[2] = 1", accuracy < 80%, "grad[1] > 0"]
  - text: >-
      A constant that is not zero does not part them either. This network trains, but each layer is
      one neuron copied 32 times, and the small maps are all alike. One neuron draws one line, which
      gets {accuracy} of the spiral.
    restart: true
    set: {init: constant, loss: binary-cross-entropy}
    layer: 1
    steps: 1500
    claims:
      - distinct[1] = 1
      - accuracy < 85%
      - verdict = symmetric
      - distinct[3] = 1
      - train_loss < chance
  - text: >-
      Nudge a single weight, as the `k` key does, and that unit goes its own way: now there are
      {distinct[1]}. It takes only a small difference, but every unit needs one.
    set: {nudge: 1}
    steps: 1000
    claims: ["distinct[1] = 2"]
  - text: >-
      That is what random weights are for. With Xavier's, all {distinct[1]} units differ from the
      start, each finds a line of its own, and together they get {accuracy}.
    set: {init: xavier, lr: 0.1}
    steps: 4000
    claims: ["distinct[1] = 32", accuracy > 93%]
