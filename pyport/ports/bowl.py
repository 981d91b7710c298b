# Gradient descent on the bowl P = x^2 + y^2.
import matplotlib.pyplot as plt
import numpy as np

# %% Settings
alpha = 0.01
n_steps = 500
x0 = 10.0
y0 = -7.0

# %% Start
x_cur = np.float64(x0)  # overflows to inf
y_cur = np.float64(y0)
x_cur_arr = np.zeros(n_steps)
y_cur_arr = np.zeros(n_steps)
z_cur_arr = np.zeros(n_steps)

# %% Move
for i in range(1, n_steps + 1):
    x_cur = x_cur - alpha * 2 * x_cur
    y_cur = y_cur - alpha * 2 * y_cur
    z_cur = x_cur**2 + y_cur**2

    # %% Record
    x_cur_arr[i - 1] = x_cur
    y_cur_arr[i - 1] = y_cur
    z_cur_arr[i - 1] = z_cur

# %% Plot
num = np.arange(1, n_steps + 1)

plt.figure(2)
plt.plot(num, z_cur_arr)
plt.title("P value")

plt.figure(3)
plt.plot(num, x_cur_arr, num, y_cur_arr)
plt.title("weight values")
plt.legend(["w1", "w2"])
plt.show()
