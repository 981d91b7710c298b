function value = pyport_access_state(name, value)
  % Get a value of the driver's, or set it. Unlike a global, it survives `clear all` and is hidden from `who`.
  %
  %   request            the current request, as a struct of texts
  %   channels           Octave: the file ids `input`, `output` and `events`, and `is_binary`
  %   originals          Octave: a handle for each library function that a runtime file shadows
  %   shadowed           Octave: the same for each one that a file of the user's shadows
  %   library_names      Octave: the sorted names of its functions and the runtime's
  %   entered_listings   Octave: identifies the directories that the server has entered, or ''
  %   saved_paths        Octave: the files that `save` has written
  %   read_outputs       Octave: a handle that gives the outputs and the failure of a session's last call
  %   inputs, names      Octave: values on their way into or out of a caller's workspace
  %   server_directory   MATLAB: where the files for messages and events are
  %   figures            MATLAB: the dumps of the run's saved and closed figures
  persistent state
  if nargin == 1
    value = state.(name);
  else
    mlock();
    state.(name) = value;
  end
end
