gradfall: 1
title: Greedy pre-training
summary: How deep sigmoid networks were trained before ReLU, one layer at a time.
settings: {depth: 8, data: blobs, scale: unit, lr: 0.1}
stages:
  - text: >-
      Three clusters of points: an easy task, which needs no hidden layer at all. Eight sigmoid
      layers get {accuracy} of it after {step} steps. The error fades on its way back towards the
      input, and what is known of the input fades on its way forward.
    steps: 1000
    claims: [accuracy < 50%, verdict = vanishing, "error[1] < 1e-3 * error[8]"]
  - text: >-
      The chain rule shows the trouble. The weights are the right size, and each sigmoid's slope still
      takes three quarters away. Layer 1 gets one part in {error[8] / error[1]} of layer 8's error.
    view: chain
    claims:
      - error[1] < 1e-3 * error[8]
      - slope[4] > 0.21
      - slope[4] <= 0.25
      - factor > 0.8 * slope[4]
      - factor < 1.25 * slope[4]
  - question: The error fades over many layers. How could one train a deep network without ever sending it through more than one?
    text: >-
      Give each layer a task of its own: rebuild your input from your output. That needs no labels.
      Watch the marker go from layer to layer, each learning from the one before.
    restart: true
    set: {pretrain: 600}
    view: overview
    layer: 1
    pace: 500
    claims: [step = 0]
  - text: >-
      To rebuild its input a layer must not lose it. So its weights have grown in the few directions
      that carry the input, and make up for much of the sigmoid's quarter. On average, a layer now
      multiplies the error by {factor}.
    claims: [factor > 0.5, "weights[4] > 1.2 * 0.177"]
  - text: >-
      From this start, ordinary backpropagation works, and the same eight layers get {accuracy}.
    steps: 1000
    claims: [accuracy > 90%]
  - text: >-
      Pre-training was a costly way to find good starting weights. ReLU with He's init finds them
      with one formula, and at the usual learning rate gets {accuracy} with no pre-training. That is
      why it is seldom used for this now.
    restart: true
    set: {activation: relu, init: he, lr: 0.03}
    steps: 1000
    claims: [accuracy > 90%]
