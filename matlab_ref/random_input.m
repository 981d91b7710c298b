% Fit z = w1*x1 + w2*x2 while the input wanders.

%% Settings
alpha = 0.0001;
n_steps = 20000;
x1 = 2;
x2 = 2;
w1_real = 2;
w2_real = 3;
w1_init = -10;
w2_init = 4;

%% Start
z_ref = w1_real * x1 + w2_real * x2;
w1 = w1_init;
w2 = w2_init;
j = 1;
k = 1;
z_cur_arr = zeros(1, n_steps);
z_ref_arr = zeros(1, n_steps);
w1_arr = zeros(1, n_steps);
w2_arr = zeros(1, n_steps);
w1_real_arr = zeros(1, n_steps);
w2_real_arr = zeros(1, n_steps);

%% Wander
for i = 1:n_steps
    if j > 100
        j = 0;
        k = k + 1;
        x1 = x1 + 10 * (rand - 0.5);
        x2 = x2 + 10 * (rand - 0.5);
        z_ref = w1_real * x1 + w2_real * x2;
    end
    j = j + 1;

    %% Predict and record
    z_cur = w1 * x1 + w2 * x2;
    z_cur_arr(i) = z_cur;
    z_ref_arr(i) = z_ref;
    w1_arr(i) = w1;
    w2_arr(i) = w2;
    w1_real_arr(i) = w1_real;
    w2_real_arr(i) = w2_real;

    %% Move
    e = z_ref - z_cur;
    P = e^2;
    dp_div_dw1 = -2 * e * x1;
    dp_div_dw2 = -2 * e * x2;
    w1 = w1 - alpha * dp_div_dw1;
    w2 = w2 - alpha * dp_div_dw2;
end

%% Plot
num = 1:n_steps;

figure(1);
plot(num, z_cur_arr, num, z_ref_arr);
legend('z est', 'z ref');

figure(2);
hold on;
plot(num, w1_real_arr, '--', 'Color', [0.6 0 0], 'LineWidth', 2);
plot(num, w2_real_arr, '--', 'Color', [0 0.6 0], 'LineWidth', 2);
plot(num, w1_arr, 'Color', [0.6 0 0], 'LineWidth', 1);
plot(num, w2_arr, 'Color', [0 0.6 0], 'LineWidth', 1);
legend('w1 real', 'w2 real', 'w1 est', 'w2 est');
