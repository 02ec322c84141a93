gradfall: 1
title: The chain rule, one unit wide
summary: One example, forward and back through a chain of single numbers.
source: After Nielsen, Neural Networks and Deep Learning, ch. 5, whose chain has no data; here it has two inputs and two outputs.
settings: {width: 1, depth: 3, batch: 1, init: gaussian}
stages:
  - text: >-
      This network is one unit wide and sees one example, so everything in it is a single number
      that you can check by hand. Going forward, a layer first works out z = weight × input + bias.
      The first layer has the point's two coordinates.
    view: chain
    explore: 1
  - text: >-
      Then z goes through the sigmoid. The layer also notes the sigmoid's slope at that z: how much
      its output would move if z moved a little. It will need that on the way back.
    explore: 2
    claims: ["slope[1] > 0"]
  - text: >-
      Two layers on, the output has a score for each class. Softmax turns the scores into
      probabilities, and the loss is minus the logarithm of the right class's: here {loss}.
    explore: 8
    claims: [loss > 0]
  - question: >-
      Now we go back, asking of each number how the loss would change if it grew. For the two
      scores the answer is very simple. Can you guess it?
    text: >-
      Probabilities minus the one-hot label. The right class's score should rise and the other
      fall, by just as much as the network was wrong. This is the error, δ, of size {error[out]}.
    explore: 9
    claims: ["error[out] > 0", "error[out] < 1.42"]
  - text: >-
      From here there is one rule: upstream × local = downstream. At the weights, the local
      derivative is the weight itself. The last hidden unit feeds both scores, so it gets the sum of
      both parts.
    explore: 10
  - text: >-
      At the sigmoid, the local derivative is the slope that was noted on the way forward. It is
      never more than 0.25, so the error always leaves this node smaller than it came.
    explore: 11
    claims: ["slope[3] <= 0.25"]
  - text: >-
      Weight, slope, weight, slope: at layer 1 the error is down to {error[1]}. One last product,
      with the weight's own input, gives that weight's gradient. That is all of backpropagation.
    explore: 16
    claims: ["error[1] < 0.2 * error[out]"]
  - question: >-
      Each layer multiplies by one weight, usually under 1 in size, and one slope, at most 0.25.
      What is left of the error after twelve layers?
    text: >-
      One part in {error[out] / error[1]}. Here are all the factors, and under them their product,
      which is exactly layer 1's gradient. A long product of small numbers is the whole story of
      vanishing.
    set: {depth: 12}
    claims: ["error[1] < 1e-6 * error[out]", factor < 0.3]
