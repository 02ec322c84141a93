gradfall: 1
title: XOR, depth and overfitting
summary: Why hidden layers are worth their trouble, and what too much network does.
settings: {data: xor, depth: 0, activation: relu, init: he}
stages:
  - question: >-
      In XOR, opposite quarters of the plane belong together. A network with no hidden layer draws
      one straight line. How well can it do?
    text: >-
      It gets {accuracy}. No line parts these classes. No gradient has vanished, and the loss is
      flat: this time the network really has converged, and it is simply too weak.
    steps: 1000
    claims: [train_loss > 0.95 * chance, verdict = stalled, "grad[out] > 1e-3", accuracy < 80%]
  - question: So add layers. Will three of them do it, if they have no activation?
    text: >-
      No: {accuracy}. A matrix times a matrix is one more matrix, so this is still one straight
      line. Depth is nothing without a bend between the layers.
    set: {depth: 3, activation: linear, init: xavier}
    steps: 1000
    claims: [train_loss > 0.95 * chance, accuracy < 80%]
  - text: >-
      One hidden layer of ReLUs is enough. Each unit folds the plane along a line, and the output
      adds the folds up: {accuracy}.
    set: {depth: 1, activation: relu, init: he}
    steps: 1000
    claims: [accuracy > 95%]
  - question: >-
      Now make the data scarce and noisy: 40 training points, some of them on the wrong side. Is a
      bigger network better?
    text: >-
      It gets {train_accuracy} of its training points, by drawing a border round each stray one. On
      new points it gets {accuracy}. The training loss falls while the test loss rises: overfitting.
    restart: true
    set: {samples: 800, test-split: 0.95, noise: 0.35, depth: 5, width: 64}
    steps: 4000
    claims:
      - train_accuracy > 94%
      - test_loss > chance
      - verdict = overfitting
      - accuracy < 0.9 * train_accuracy
  - text: >-
      An L2 penalty pulls every weight towards zero, so that only borders which many points ask for
      survive. It now gets {train_accuracy} of its training points, and the test loss is down to
      {test_loss}.
    restart: true
    set: {samples: 800, test-split: 0.95, noise: 0.35, depth: 5, width: 64, l2: 0.1}
    steps: 2000
    claims: [test_loss < 1.4 * chance, "weights[3] < 0.05"]
  - text: >-
      The best cure is more data. With 4,000 training points and no penalty, the same network gets
      {train_accuracy} of those and {accuracy} of new ones. What is still wrong is the noise itself.
    restart: true
    set: {samples: 5000, noise: 0.35, depth: 5, width: 64}
    steps: 2000
    claims: [accuracy > 0.9 * train_accuracy, test_loss < 0.85 * chance]
