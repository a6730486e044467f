"""Working on a file's text: formatting it, answering an editor, starting a new one."""
