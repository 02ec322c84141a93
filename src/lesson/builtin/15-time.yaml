gradfall: 1
title: Through time, RNN and LSTM
summary: One matrix, used again at every step, and a memory that escapes it.
source: After Pascanu et al. 2013, whose tasks were longer and harder than recalling one symbol.
settings: {model: rnn, length: 5, samples: 20000, test-split: 0.02, optimizer: adam, lr: 0.003, clip: 1}
stages:
  - text: >-
      A recurrent network reads symbols one at a time, and at the end must name the first. Each bar
      is now a time step. With five symbols to get through, it scores {accuracy}.
    steps: 600
    claims: [accuracy > 95%]
  - text: >-
      Unrolled, it is a deep network whose layers all share one matrix, W. The error starts at the
      last step and is multiplied by W, and by tanh's slopes, at each step back. Every step's part
      is added into W's one gradient.
    view: chain
    claims: ["weights[1] = weights[5]"]
  - question: >-
      Take the activation away, and make W a rotation times 0.8. What is left of the error after 50
      steps?
    text: >-
      One part in {error[50] / error[1]}. It is multiplied by {factor} a step, which is W's spectral
      radius. With one matrix there is no luck to average out: under 1 it vanishes, and over 1 it
      explodes.
    restart: true
    set: {length: 50, activation: linear, init: orthogonal, gain: 0.8}
    view: overview
    claims: [factor > 0.799, factor < 0.801, radius > 0.799, radius < 0.801]
  - text: >-
      With tanh and Xavier's weights the radius is {radius}, but tanh's slopes take their share, and
      the factor is {factor}. The first step gets one part in {grad[50] / grad[1]} of the last
      step's gradient.
    restart: true
    set: {length: 50}
    claims:
      - factor < 0.93
      - verdict = vanishing
      - factor < radius
      - slope[25] < 0.9
      - grad[1] < 0.01 * grad[50]
  - text: >-
      So what it learns comes from the last few symbols, which have nothing to do with the answer.
      It gets {accuracy}; guessing gets {guessing}.
    steps: 500
    claims: [accuracy < 60%]
  - question: >-
      An LSTM keeps a second state, its memory. Each step only multiplies it by a forget gate between
      0 and 1, and adds to it. No matrix touches it. Does that save the error?
    text: >-
      Not by itself. The error has a second way back, along the memory, where it meets only the forget
      gates. But with a bias of 0 those start at {forget}, so the factor is {factor} a step, and the
      first step gets one part in {error[50] / error[1]}.
    restart: true
    set: {length: 50, model: lstm, forget-bias: 0}
    claims: [forget > 0.4, forget < 0.6, factor < 0.9, "error[1] < 0.01 * error[50]"]
  - question: A gate is a sigmoid. How could it be made to start nearly open?
    text: >-
      Start the forget gates' bias at 3, and they stand open, at {forget}. That bias does the work.
      With what comes back through the matrix too, the factor is {factor} a step, and the first step
      is within reach.
    restart: true
    set: {length: 50, model: lstm, forget-bias: 3}
    claims: [forget > 0.88, factor > 0.9, "error[1] > 0.03 * error[50]"]
  - text: >-
      It learns to hold the first symbol and ignore the rest, and gets {accuracy}. The memory is a
      skip through time: the residual's idea, in an older form.
    steps: 2000
    claims: [accuracy > 95%]
