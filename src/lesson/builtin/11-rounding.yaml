gradfall: 1
title: Rounding, underflow and overflow
summary: Three ways in which float32 gives out, and which comes first.
stages:
  - question: >-
      Float32 holds numbers down to 1e-45. Layer 1's gradient here is {grad[1]}, far more than that.
      So does layer 1 learn, only slowly?
    text: >-
      Mostly not at all. See the last column. An update is {update[1]} of the weights, and float32
      keeps seven digits. Adding it changes nothing: {lost[1]} of layer 1's updates are lost to
      rounding.
    view: distributions
    steps: 200
    claims: ["lost[1] > 75%", "lost[10] < 10%", "grad[1] > 1e-12", "update[1] < 6e-8"]
  - text: >-
      The dotted line is where 16-bit numbers (float16) end, at 6e-8. With fourteen layers, layer 1's
      gradient is {grad[1]}. In half precision it would be exactly 0, which is why such training
      scales its loss up first.
    view: overview
    set: {depth: 14}
    claims: ["grad[1] < 3e-8"]
  - text: >-
      With 150 layers, which now share rows, layer 1's gradient is {grad[1]}, past the end of
      float32 too. A framework would report 0. gradfall carries a power of two beside the error, so
      the bars stay true.
    set: {depth: 150}
    claims: ["grad[1] < 1e-80", "grad[1] > 0"]
  - question: >-
      The way forward has no such help. Take ReLU with weights of size 0.01, a popular old choice.
      How many layers can the signal cross?
    text: >-
      It shrinks about 25 times a layer, and at layer {underflow} it underflows: every value becomes
      exactly 0. Nothing after that can know anything of the input.
    set: {depth: 50, activation: relu, init: gaussian, sigma: 0.01}
    claims:
      - underflow > 28
      - underflow < 36
      - signal[50] = 0
      - signal[1] / signal[11] > 1e13
      - signal[1] / signal[11] < 1e15
  - question: And with weights of size 1, through 100 layers?
    text: >-
      It grows about four times a layer until it passes 3e38, and overflows to infinity. Infinity
      minus infinity is "not a number", and that spreads to the loss and to every gradient.
    set: {depth: 100, sigma: 1}
    claims: [verdict = diverged, "signal[11] / signal[1] > 1e5", "signal[11] / signal[1] < 1e7"]
  - text: >-
      With He's weights, the same 100 layers keep the signal at {signal[100]}, dozens of powers of
      ten from either end. Float32 has room to spare, once each layer's factor is near 1.
    restart: true
    set: {depth: 100, activation: relu, init: he}
    claims: ["signal[100] > 1e-6", "signal[100] < 1e4", factor > 0.9, factor < 1.1]
