% Gradient descent on the bowl P = x^2 + y^2.

%% Settings
alpha = 0.01;
n_steps = 500;
x0 = 10;
y0 = -7;

%% Start
x_cur = x0;
y_cur = y0;
x_cur_arr = zeros(1, n_steps);
y_cur_arr = zeros(1, n_steps);
z_cur_arr = zeros(1, n_steps);

%% Move
for i = 1:n_steps
    x_cur = x_cur - alpha * 2 * x_cur;
    y_cur = y_cur - alpha * 2 * y_cur;
    z_cur = x_cur^2 + y_cur^2;

    %% Record
    x_cur_arr(i) = x_cur;
    y_cur_arr(i) = y_cur;
    z_cur_arr(i) = z_cur;
end

%% Plot
num = 1:n_steps;

figure(2);
plot(num, z_cur_arr);
title('P value');

figure(3);
plot(num, x_cur_arr, num, y_cur_arr);
title('weight values');
legend('w1', 'w2');
