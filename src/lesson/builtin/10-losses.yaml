gradfall: 1
title: Squared error or cross-entropy
summary: A loss that barely corrects the worst mistakes, and one that does.
source: After Nielsen, Neural Networks and Deep Learning, ch. 3, which shows it on a single neuron and one example.
settings: {depth: 0, data: moons, init: zero, bias: 8, loss: mse, lr: 0.1}
stages:
  - text: >-
      The smallest network: no hidden layer, and a sigmoid for each class. Its biases start at 8, so
      both outputs say "yes" to every point, and are sure of it. For each point one of them is as
      wrong as it can be.
    view: chain
    explore: 2
    claims: [loss > 0.49, "bias[out] = 8"]
  - question: The loss is half the squared miss. With a miss this large, how large is the error that goes back?
    text: >-
      Tiny: {example_error[out]} for each point. A miss of 1 is multiplied by the sigmoid's slope,
      and at z = 8 that is 0.0003. The surer the mistake, the weaker the correction.
    explore: 3
    claims: ["error[out] < 1e-4", "example_error[out] > 3.3e-4", "example_error[out] < 3.4e-4"]
  - text: >-
      So it sits there. After {step} steps the loss is {train_loss}, where it began: the gradient has
      vanished in a network of one layer. (Accuracy only asks which of the two "yes"es is a hair
      larger, so it hides this.)
    view: overview
    steps: 1000
    claims: [train_loss > 0.49, verdict = saturated, "bias[out] > 7.9", accuracy > 70%]
  - question: Keep these weights, and judge the same outputs by cross-entropy. What changes?
    text: >-
      The logarithm in the loss cancels the sigmoid's slope exactly, and what goes back is the miss
      itself. Each point's error is now {example_error[out]}, where it was 0.0003.
    set: {loss: binary-cross-entropy}
    view: chain
    explore: 3
    claims: ["error[out] > 0.1", "example_error[out] > 0.99", "example_error[out] < 1.01"]
  - text: >-
      The worst mistakes now get the largest corrections, and the network is soon out of its corner.
      It gets {accuracy}, which is about all that a straight line can do here.
    view: overview
    steps: 800
    claims: [train_loss < 0.7 * chance, accuracy > 78%, "bias[out] < 1"]
  - text: >-
      That cures the last sigmoid only. With ten more of them before it, cross-entropy starts each
      point's error at a healthy {example_error[out]}, and layer 1 still gets only
      {example_error[1]}.
    restart: true
    set: {depth: 10, init: xavier, bias: 0, loss: binary-cross-entropy}
    claims: ["error[out] > 0.05", verdict = vanishing, "error[1] < 1e-4 * error[out]"]
