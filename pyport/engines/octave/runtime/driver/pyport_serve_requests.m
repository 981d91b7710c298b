function pyport_serve_requests(forks)
  % Start up, and then run each request in this process, or with `forks` in a fork of it.
  mlock();  % survives `clear all`
  addpath(fullfile(fileparts(pwd()), 'shared'));
  crash_dumps_octave_core(false);
  page_screen_output(false);
  split_long_rows(false);
  % As in MATLAB, the zeros of eye(n) take part in arithmetic, so 0 * Inf is NaN.
  optimize_diagonal_matrix(false);
  optimize_permutation_matrix(false);
  for id = {'Octave:shadowed-function', 'Octave:function-name-clash', 'Octave:classdef-to-struct', 'backtrace'}
    warning('off', id{1});
  end
  channels = take_standard_streams();
  channels.is_binary = forks;
  pyport_access_state('channels', channels);
  request = pyport_receive_request();
  channels.events = open_event_file([request.server_directory '/events']);
  pyport_access_state('channels', channels);
  initialize_runtime(request);
  while true
    request = pyport_receive_request();
    if ~forks
      feval(request.entry_point, request);
      continue
    end
    pyport_enter_in_advance(request);
    process_id = fork();
    if process_id == 0
      feval(request.entry_point, request);
      pyport_exit_run();
    end
    [~, status] = waitpid(process_id);
    if WIFEXITED(status)
      pyport_send_message('exit', sprintf('%d', WEXITSTATUS(status)));
    else
      pyport_send_message('exit', sprintf('%d', -WTERMSIG(status)));
    end
  end
end

function channels = take_standard_streams()
  % The channels to pyport. A script then reads nothing, and prints to the log.
  device = '/dev/null';
  if ispc()
    device = 'NUL';
  end
  channels.input = fopen(device, 'r');
  channels.output = fopen(device, 'w');
  empty_input = fopen(device, 'r');
  dup2(stdin, channels.input);
  dup2(stdout, channels.output);
  dup2(empty_input, stdin);
  dup2(stderr, stdout);
  fclose(empty_input);
  fwrite(channels.output, '<pyport ready>');
  fflush(channels.output);
end

function file_id = open_event_file(path)
  % Rewritten code records events under a fixed id, since a call of pyport_record_event takes longer than a print.
  file_ids = fopen(path, 'a');
  while file_ids(end) < 15
    file_ids(end + 1) = fopen(path, 'a');
  end
  arrayfun(@fclose, file_ids(1:end - 1));
  file_id = file_ids(end);
  if file_id ~= 15
    error('The file of events has the id %d, not 15.', file_id);
  end
end

function initialize_runtime(request)
  originals = struct();
  for name = ostrsplit(request.wrapped_names, ' ')
    originals.(name{1}) = str2func(name{1});  % before a stub shadows it
  end
  pyport_access_state('originals', originals);
  builtin('addpath', [request.server_directory '/stubs'], genpath(fileparts(fileparts(mfilename('fullpath')))));
  pyport_access_state('entered_listings', '');
  pyport_access_state('saved_paths', {});
  pyport_access_state('shadowed', struct());
  pyport_initialize_graphics();
  pyport_access_state('library_names', sort([__list_functions__(); __builtins__()]));
  % Created or parsed here once, and not in every fork.
  builtin('rand', 'twister');
  pyport_encode_variables(struct('figures', {pyport_dump_figures()}));
  pyport_read_saved_files();
  names = {'run_script', 'enter_directory', 'call_host', 'load_toolboxes', 'record_event', 'finish_run', ...
           'save_result', 'exit_run', 'read_workspace', 'main_script', 'perturb_value', 'perturb_array', ...
           'seed_generator', 'has_drawn_random', 'protect_library', 'serve_calls', ...
           'resolve_function', 'convert_from_string', 'rewrite_code', 'get_perturbation'};
  cellfun(@nargin, [strcat('pyport_', names), {'fclose', 'fileparts'}]);
end
