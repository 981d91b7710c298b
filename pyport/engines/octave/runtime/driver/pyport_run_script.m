function pyport_run_script(request)
  % Run the script in the base workspace. Returns only if the process is to serve another request.
  mlock();  % survives `clear all`
  keeps_process = ~isempty(request.keeps_process);
  try
    pyport_seed_generator(str2double(request.seed));
    if ~isempty(builtin('stat', [fileparts(request.main_script) '/private']))
      builtin('addpath', fileparts(request.main_script));
    end
    if ~keeps_process  % a stateless script uses no file, and each `cd` rescans the whole path
      pyport_enter_directory(request);
    end
    pyport_call_host('start', '');
    builtin('evalin', 'base', 'builtin("source", pyport_access_state("request").main_script);');
  catch failure
    if builtin('strncmp', failure.message, 'source: error sourcing file', 27)
      failure = find_parse_error(request.main_script, failure);
    end
    pyport_finish_run(failure.message, failure.stack);
  end
  if ~keeps_process
    pyport_finish_run();
  end
  fflush(stdout);
  pyport_save_result();
  pyport_send_message('return', '');
  pyport_reset_process();
end

function failure = find_parse_error(file, failure)
  % `source` hides the message and its line.
  try
    __parse_file__(file);
  catch failure
  end
end
