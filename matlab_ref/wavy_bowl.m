% Gradient descent on a bowl with ripples.
% The original is in Python and uses autograd. This
% version derives the gradient by hand, as an
% independent check of the automatic one.

%% Settings
alpha = 0.01;
max_its = 1000;
w0 = [0.044633237787004586; 0.16691200510079734];
diminishing = false;
normalized = false;

%% Descend
[w_history, cost_history] = descend( ...
    alpha, max_its, w0, diminishing, normalized);

%% Plot
figure(1);
plot(0:max_its, cost_history);
title('cost');

figure(2);
plot(0:max_its, w_history');
title('weights');
legend('w1', 'w2');

%% Cost
function cost = g(w)
    s = 1.5 * (w(1) + w(2));
    cost = w(1)^2 + w(2)^2 + 2 * sin(s^2) + 2;
end

%% Optimiser
function slope = gradient_of_g(w)
    s = 1.5 * (w(1) + w(2));
    slope = 2 * w + 6 * s * cos(s^2);
end

function [weights, costs] = descend( ...
        alpha, max_its, w, diminishing, normalized)
    weights = [w, zeros(2, max_its)];
    costs = [g(w), zeros(1, max_its)];
    for k = 1:max_its
        slope = gradient_of_g(w);
        if normalized && any(slope)
            slope = slope / norm(slope);
        end
        if diminishing
            w = w - alpha / k * slope;
        else
            w = w - alpha * slope;
        end
        weights(:, k + 1) = w;
        costs(k + 1) = g(w);
    end
end
