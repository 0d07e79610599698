"""One module per command or group. Each imports its library inside the command, to keep
`sparring --help` quick, and has `register(app)`."""
