function pyport_record_event(kind, text)
  % Pass a fact to Python. It is flushed at once, so that it outlives a run that is killed.
  events = pyport_access_state('channels').events;
  builtin('fwrite', events, [kind "\0" text "\0"]);
  builtin('fflush', events);
  builtin('octave_core_file_limit', -1);  % so that the next write to a file starts a passage: see output.py
end
