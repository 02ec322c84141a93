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
      last step and is multiplied by W at each step back. Every step's part is added into W's one
      gradient.
    view: chain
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
      the factor is {factor}. The first symbol's step gets one part in {grad[50] / grad[1]} of the
      gradient.
    restart: true
    set: {length: 50}
    claims: [factor < 0.93, verdict = vanishing]
  - text: >-
      So what it learns comes from the last few symbols, which have nothing to do with the answer.
      It gets {accuracy}; guessing gets a quarter.
    steps: 500
    claims: [accuracy < 60%]
  - question: >-
      An LSTM keeps a second state, its memory. Each step only multiplies it by a gate between 0 and
      1, and adds to it. No matrix touches it. What happens to the error?
    text: >-
      It has a second way back, along the memory, where it meets only the forget gates. They start at
      {forget}. The way through the matrix adds to that, so on average the factor is {factor} a step,
      and the first step is within reach.
    restart: true
    set: {length: 50, model: lstm}
    claims: [forget > 0.88, factor > 0.9]
  - text: >-
      It learns to hold the first symbol and ignore the rest, and gets {accuracy}. The memory is a
      skip through time: the residual's idea, in an older form.
    steps: 2000
    claims: [accuracy > 95%]
