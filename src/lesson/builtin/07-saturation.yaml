gradfall: 1
title: Saturation
summary: Units on the flat ends of their activation, and two ways to get there.
source: After Glorot and Bengio 2010, who watched five layers of 1,000 units saturate on images.
settings: {activation: tanh}
stages:
  - text: >-
      A healthy tanh layer. Its z values sit in the middle of the curve, where the slope is close
      to 1. {saturated[5]} of them are saturated, which means out on a flat end.
    view: activation
    layer: 5
    claims: ["saturated[5] < 2%", "slope[5] > 0.85"]
  - question: Start every bias at 3. The weights are the same. What does that do to the slopes?
    text: >-
      The values slide to the right, onto the flat end: {saturated[5]} are saturated. Each such unit
      says nearly 1, and passes back almost none of the error.
    set: {bias: 3}
    claims: ["saturated[5] > 55%", verdict = saturated, "mean[5] > 0.7", "slope[5] < 0.4"]
  - text: >-
      So a layer multiplies the error by {factor}, and the gradient vanishes, although tanh at its
      best has slope 1. The loss stays at {train_loss}.
    view: overview
    steps: 400
    claims: [factor < 0.5, train_loss > 0.9 * chance, "error[1] < 1e-3 * error[10]"]
  - question: >-
      Large weights saturate units too. Take sigmoids, with weights ten times N(0, 1). Nearly all
      slopes will be close to 0. Will the gradient vanish?
    text: >-
      The layers are saturated, {saturated[5]} in layer 5: the activations pile up at 0 and 1, and
      little lies between.
    restart: true
    set: {activation: sigmoid, init: gaussian, sigma: 10, batch: 256}
    view: distributions
    claims: ["saturated[5] > 75%"]
  - text: >-
      And yet the error grows on its way back, {factor} times a layer. The few values that land in
      the steep middle are multiplied by huge weights, and that outweighs all the zeros. Saturated
      and vanishing are not the same thing. Measure.
    view: overview
    claims: [factor > 1.1, "error[1] > error[10]", "slope[5] < 0.1"]
  - text: >-
      Both faults have one cure: start with z near 0, where the curve is steep. With Xavier's
      weights and no bias, tanh gets {accuracy}.
    restart: true
    set: {lr: 0.02}
    steps: 3500
    claims: [accuracy > 92%]
