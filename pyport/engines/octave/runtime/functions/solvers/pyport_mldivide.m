function x = pyport_mldivide(a, b)
  % A \ B. Octave gives the minimum-norm solution of a rank-deficient system, and MATLAB a basic one.
  x = a \ b;
  try  % which fails only for an object or a range, and takes less time than a test for those
    switch matrix_type(a)  % which the division has cached, so this costs no second factorization
      case 'Full'
        return
      case 'Positive Definite'
        return
      case {'Upper', 'Lower'}
        if issquare(a) && diag(a)
          return
        end
    end
  end
  x = correct_solution(x, a, b);
end

function x = correct_solution(x, a, b)
  if isscalar(a) || isobject(a) || isobject(b) || isempty(a) || isempty(b)
    return
  elseif issquare(a)
    if strcmpi(matrix_type(a), 'singular') || (~all(diag(a)) && (istriu(a) || istril(a)))
      x = solve_ill_conditioned(a, b);
    end
  elseif ~all(isfinite(nonzeros(a)))
    x = NaN(columns(a), columns(b));
  elseif issparse(a)
    if sprank(a) < columns(a)
      pyport_refuse_form('Matrix division', 'an underdetermined sparse system');
    end
  else
    [q, r, order] = qr(a, 0);
    pivots = abs(diag(r(:, 1:rows(r))));
    kept = 1:nnz(pivots > max(size(a)) * eps(pivots(1)));
    if numel(kept) == columns(a) && pivots(end) > 1e-3 * pivots(1)
      return  % the solution is unique, so Octave's rounding stays
    end
    pyport_record_replacement('mldivide');
    x = zeros(columns(a), columns(b), class(a(1) * b(1)));
    x(order(kept), :) = r(kept, kept) \ (q(:, kept)' * b);
  end
end

function x = solve_ill_conditioned(a, b)
  pyport_record_replacement('mldivide');
  if any(isnan(nonzeros(a)))
    x = NaN(size(b));
    return
  end
  [l, u, permutation] = lu(full(a));
  if ~all(diag(u))
    pyport_refuse_run(['The matrix of this division is singular. MATLAB gives Inf or NaN, and Octave a ' ...
                       'minimum-norm solution. Use pinv or lsqminnorm if that solution is intended.']);
  end
  x = matrix_type(u, 'upper') \ (matrix_type(l, 'lower') \ (permutation * b));
end
