# Gradient descent on a bowl with ripples.
import autograd.numpy as np
import matplotlib.pyplot as plt

from pyport.descent import gradient_descent

# %% Settings
alpha = 0.01
max_its = 1000
w0 = np.array([0.044633237787004586, 0.16691200510079734])
diminishing = False
normalized = False


# %% Cost
def g(w):
    s = 1.5 * (w[0] + w[1])
    return w[0] ** 2 + w[1] ** 2 + 2 * np.sin(s**2) + 2


# %% Descend
weights, cost_history = gradient_descent(
    g,
    alpha,
    max_its,
    w0,
    diminishing=diminishing,
    normalized=normalized,
)
w_history = weights.T  # one column a step

# %% Plot
plt.figure(1)
plt.plot(range(max_its + 1), cost_history)
plt.title("cost")

plt.figure(2)
plt.plot(range(max_its + 1), w_history.T)
plt.title("weights")
plt.legend(["w1", "w2"])
plt.show()
