"""Recognise a script that can neither read nor leave any state in Octave, except what pyport_reset_process.m resets.

Without `fork`, such scripts share one process, since a start takes many times as long as they do.
"""

from pyport.engines.octave.program import Program

# A name that is not listed only costs a new process. No function here takes code or a function's name as text.
_STATELESS_FUNCTIONS = frozenset(
    """
    clear clearvars clc close format tic toc rng rand randn randi randperm disp display fprintf sprintf num2str mat2str
    pi eps Inf inf NaN nan i j true false realmax realmin intmax intmin zeros ones eye linspace logspace colon meshgrid
    ndgrid repmat reshape permute squeeze cat horzcat vertcat transpose flip fliplr flipud rot90 circshift diag tril
    triu kron magic hilb toeplitz vander size numel length ndims isempty isscalar isvector isrow iscolumn isnan isinf
    isfinite isreal isnumeric islogical ischar isequal double single logical complex int8 int16 int32 int64 uint8 uint16
    uint32 uint64 struct cell fieldnames isfield rmfield num2cell cell2mat deal abs sign sqrt nthroot power exp expm1
    log log2 log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh sind cosd tand asind acosd
    atand atan2d sec csc cot hypot deg2rad rad2deg real imag conj angle unwrap floor ceil round fix mod rem gcd lcm
    factorial nchoosek primes isprime gamma gammaln erf erfc erfinv besselj bitand bitor bitxor bitshift and or not xor
    any all find nnz sum prod cumsum cumprod cummax cummin max min mean median mode std var cov corrcoef rms movmean
    sort sortrows unique ismember union intersect setdiff histc histcounts sub2ind ind2sub diff gradient trapz cumtrapz
    interp1 interp2 spline pchip polyfit polyval polyder polyint poly roots conv conv2 deconv filter fft ifft fft2 ifft2
    fftshift ifftshift dot cross norm trace det rank cond inv pinv eig svd qr lu chol expm null orth sparse full speye
    strcmp strcmpi strcat strrep strtrim upper lower
    """.split()  # noqa: SIM905
)


def is_stateless_script(program: Program) -> bool:
    """Whether the script of `program` is one file that parses, defines no function and calls only listed ones."""
    request, syntax = program.request, program.syntaxes[0]
    if request.trace_limits or request.capture_directory or program.scripts:
        return False
    if syntax.root.has_error or syntax.functions or (request.script.path.parent / "private").exists():
        return False
    # Without the user's directories on the path, a class directory such as @double would have no effect.
    if not program.user_names.isdisjoint({*_STATELESS_FUNCTIONS, "char", "function_handle"}):
        return False
    return program.library_names <= _STATELESS_FUNCTIONS
