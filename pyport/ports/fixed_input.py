# Fit z = w1*x1 + w2*x2 to one fixed input.
import matplotlib.pyplot as plt
import numpy as np

# %% Settings
alpha = 0.0001
n_steps = 2000
x1 = 2.0
x2 = 2.0
w1_real = 2.0
w2_real = 3.0
w1_init = -10.0
w2_init = 4.0

# %% Start
z_ref = w1_real * x1 + w2_real * x2
w1 = w1_init
w2 = w2_init
j = 1
k = 1
z_cur_arr = np.zeros(n_steps)
z_ref_arr = np.zeros(n_steps)
w1_arr = np.zeros(n_steps)
w2_arr = np.zeros(n_steps)
w1_real_arr = np.zeros(n_steps)
w2_real_arr = np.zeros(n_steps)

# %% Predict and record
for i in range(1, n_steps + 1):
    z_cur = w1 * x1 + w2 * x2
    z_cur_arr[i - 1] = z_cur
    z_ref_arr[i - 1] = z_ref
    w1_arr[i - 1] = w1
    w2_arr[i - 1] = w2
    w1_real_arr[i - 1] = w1_real
    w2_real_arr[i - 1] = w2_real

    # %% Move
    e = z_ref - z_cur
    P = e * e  # e**2 raises on overflow
    dp_div_dw1 = -2 * e * x1
    dp_div_dw2 = -2 * e * x2
    w1 = w1 - alpha * dp_div_dw1
    w2 = w2 - alpha * dp_div_dw2

# %% Plot
num = np.arange(1, n_steps + 1)

plt.figure(1)
plt.plot(num, z_cur_arr, num, z_ref_arr)
plt.legend(["z est", "z ref"])

plt.figure(2)
plt.plot(num, w1_real_arr, "--", color=(0.6, 0, 0), linewidth=2)
plt.plot(num, w2_real_arr, "--", color=(0, 0.6, 0), linewidth=2)
plt.plot(num, w1_arr, color=(0.6, 0, 0), linewidth=1)
plt.plot(num, w2_arr, color=(0, 0.6, 0), linewidth=1)
plt.legend(["w1 real", "w2 real", "w1 est", "w2 est"])
plt.show()
