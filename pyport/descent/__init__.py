"""Gradient descent with autograd, short enough to read. The plots are in `pyport.descent.plots`."""

from pyport.descent.gradients import check_gradient
from pyport.descent.optimiser import Descent, DivergenceWarning, gradient_descent, gradient_descent_batch

__all__ = ["Descent", "DivergenceWarning", "check_gradient", "gradient_descent", "gradient_descent_batch"]
