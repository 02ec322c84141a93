gradfall: 1
title: Exploding, and clipping
summary: Weights that are too large, what clipping does about it, and what it does not.
source: Clipping is from Pascanu et al. 2013, who used it on recurrent networks.
settings: {activation: tanh, init: gaussian}
stages:
  - question: >-
      If small factors make gradients vanish, why not draw large weights? These come from N(0, 1).
      Which way will the staircase run?
    text: >-
      The other way. Summing over 32 weights of size 1 makes the error √32, or 5.7, times larger.
      Tanh's slopes, typically {slope[5]}, take back only part of that. So it grows {factor} times a
      layer, and layer 1 gets {grad[1] / grad[10]} times layer 10's gradient. No one learning rate
      suits both.
    claims:
      - factor > 1.3
      - grad[1] > 10 * grad[10]
      - verdict = exploding
      - weights[5] > 0.9
      - weights[5] < 1.1
      - factor > 0.7 * 5.66 * slope[5]
      - factor < 1.3 * 5.66 * slope[5]
  - question: Tanh at least keeps the signal between -1 and 1. What happens with ReLU, which has no ceiling?
    text: >-
      The signal explodes too, to {signal[10]} at layer 10. The signal grows going forward as the
      error grows going back, so the gradient bars are nearly level, but huge: layer 5's is
      {grad[5]}.
    set: {activation: relu}
    claims:
      - signal[10] > 1000 * signal[1]
      - grad[5] > 1e4
      - error[1] > 1000 * error[10]
      - grad[1] > 0.05 * grad[10]
      - grad[1] < 20 * grad[10]
  - text: >-
      A step of that size throws the weights far away, and the next gradient is larger still. By
      step {step} float32 has overflowed. This is the "loss is NaN" that people report. The bars are
      back at step 0: each press of `.` replays a step.
    steps: 20
    claims: [verdict = diverged, step < 10]
  - question: >-
      Clipping shortens the whole gradient whenever it is longer than a limit, and keeps its
      direction. Will a limit of 1 save this network?
    text: >-
      It no longer blows up. The bars show the gradient before it is cut, and the header how hard it
      is cut. It was cut in {clipped} of recent steps. However large the gradient, a step is never
      longer than the learning rate.
    restart: true
    set: {activation: relu, clip: 1}
    steps: 100
    claims: [verdict != diverged, step = 100, clipped > 80%]
  - text: >-
      In time it even gets {accuracy} right. But layer 10's signal is still {signal[10]}, so each
      answer is absurdly sure. A batch with no mistake gives a gradient of 0, and one mistake a huge
      loss. Clipping bounds the step. It does not repair the init.
    steps: 1900
    claims: [accuracy > 65%, "signal[10] > 1000", "signal[out] > 1000"]
  - text: >-
      The cure is to draw weights of the right size. With He's, no clipping and a slightly lower
      rate, layer 10's signal is {signal[10]} and the network gets {accuracy}, with a test loss of
      {test_loss}.
    restart: true
    set: {activation: relu, init: he, lr: 0.02}
    steps: 2000
    claims: [accuracy > 95%, "signal[10] < 100", train_loss < 0.1]
