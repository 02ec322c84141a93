gradfall: 1
title: Powers of the weights
summary: With no activation at all, weights alone make a signal vanish or explode.
settings: {activation: linear, init: identity, depth: 20}
stages:
  - text: >-
      Take the activation away, and let every layer just copy its input: W is the identity matrix.
      Twenty such layers change nothing. The signal is the same in each, and so is the error, which
      is multiplied by {factor} a layer.
    claims: [factor = 1, "signal[20] = signal[1]", "error[1] = error[20]"]
  - question: >-
      Now make every weight half as large. Each layer halves what it is given. What reaches layer
      20?
    text: >-
      One part in {signal[1] / signal[20]}: a half to the power 19. The same matrices carry the
      error back, so it is multiplied by {factor} a layer too. The two staircases run opposite ways.
    set: {gain: 0.5}
    claims: [factor = 0.5, "signal[1] / signal[20] = 524288"]
  - question: >-
      Look at the first column. The gradient bars are level. Does that mean that all is well?
    text: >-
      No. A gradient is error times signal, and where one of them is large the other is tiny. Layer
      1 gets {grad[1]}, and so does layer 20. Level but tiny is still vanishing.
    claims: ["grad[1] < 1e-4", verdict = vanishing, "grad[1] = grad[20]"]
  - text: >-
      After {step} steps the loss is still {train_loss}, which is chance. The bars nearest the output
      have grown, but only because the biases there have moved: that signal says nothing of the
      input. Layer 1 still gets {grad[1]}.
    steps: 300
    claims:
      - train_loss > 0.98 * chance
      - grad[20] > grad[1]
      - bias[20] != 0
      - grad[1] < 1e-4
      - verdict = vanishing
  - question: So let us go the other way, and make every weight 1.5. Is that only a little too large?
    text: >-
      It is far too large. 1.5 to the power 19 is {signal[20] / signal[1]}. The network is wildly
      sure of its answers, right or wrong, with a loss of {loss}, and the gradients are about
      {grad[10]}.
    set: {gain: 1.5}
    claims:
      - factor = 1.5
      - verdict = exploding
      - loss > 100
      - signal[20] / signal[1] = 2216.838
      - grad[10] > 100
  - text: >-
      Steps that large throw the weights far out, which makes the next gradients larger still. At
      step {step} the numbers no longer fit in float32, and gradfall has gone back to before it.
    steps: 50
    claims: [verdict = diverged]
  - question: With 200 layers, would a gain of 0.9 be close enough to 1?
    text: >-
      No: one part in {signal[1] / signal[200]} is left. Any factor but 1 becomes zero or infinity
      if it is repeated often enough. A good init is a way to make that factor 1. Try `[` and `]`.
    restart: true
    set: {depth: 200, gain: 0.9}
    claims: ["signal[200] < 1e-8 * signal[1]", factor = 0.9]
