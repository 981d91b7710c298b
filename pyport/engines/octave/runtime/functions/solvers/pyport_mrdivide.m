function x = pyport_mrdivide(b, a)
  % B / A, as the transpose of a left division unless Octave's result is certain to be MATLAB's.
  x = b / a;
  if isscalar(a) || isobject(a)
    return
  elseif issquare(a)
    switch matrix_type(a)  % as the division has found it
      case 'Full'
        return
      case 'Positive Definite'
        return
    end
  end
  if ~isobject(b)
    x = pyport_mldivide(a', b')';
  end
end
