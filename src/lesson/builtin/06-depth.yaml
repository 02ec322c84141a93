gradfall: 1
title: ReLU only postpones it
summary: Xavier, He and depth. A factor of 0.7 is harmless ten times, and fatal thirty times.
source: After He et al. 2015, whose 30 layers were convolutional and saw photographs.
settings: {activation: relu, width: 64, lr: 0.01}
stages:
  - text: >-
      ReLU with Xavier's weights, ten layers deep. The gradients are nearly level. But look at the
      error column: each layer still multiplies it by about {factor}.
    claims: [factor > 0.6, factor < 0.82, "grad[1] > 0.1 * grad[10]", "grad[1] < 10 * grad[10]"]
  - text: >-
      Ten layers can bear that. After a slow start, the network gets {accuracy} right.
    steps: 4000
    claims: [accuracy > 90%]
  - question: So ReLU has cured vanishing. Will thirty layers learn as well?
    text: >-
      No. The same {factor}, layer after layer, leaves one part in {error[30] / error[1]} of the
      error. The signal fades as fast on its way forward, so every gradient is tiny: layer 15's is
      {grad[15]}.
    restart: true
    set: {depth: 30}
    claims:
      - error[1] < 1e-3 * error[30]
      - verdict = vanishing
      - signal[30] < 1e-3 * signal[1]
      - grad[1] < 1e-3
      - grad[30] < 1e-3
  - text: >-
      It stalls just as the sigmoid network did. After {step} steps the loss is {train_loss}, which
      is chance.
    steps: 600
    claims: [train_loss > 0.98 * chance]
  - question: ReLU's slope is 1. So where does the 0.7 come from?
    text: >-
      About half of the values are below zero, where the slope is 0. That halves the error's square,
      and the root of a half is 0.71. Xavier's weights were worked out for an activation that loses
      nothing.
    restart: true
    set: {depth: 30}
    view: activation
    layer: 3
    claims: ["flat[3] > 35%", "flat[3] < 65%", "slope[3] > 0.59", "slope[3] < 0.81"]
  - text: >-
      That can be worked out before any training. The diamonds are what theory expects of a wide
      network, and the line under the plots names the gain that would make the factor 1: the root
      of 2.
    view: overview
    layer: 1
    theory: true
    claims: [factor > 0.62, factor < 0.8]
  - text: >-
      He's init is just that: twice the variance, to make up for the half that ReLU drops. The
      factor is now {factor}, and both staircases are gone.
    set: {init: he, lr: 0.003}
    theory: true
    claims:
      - factor > 0.88
      - factor < 1.12
      - error[1] > 0.03 * error[30]
      - signal[30] > 0.03 * signal[1]
  - text: >-
      With a gentler learning rate, the same thirty layers now get {accuracy} right. The activation
      and the init have to be chosen together.
    steps: 3000
    claims: [accuracy > 90%]
