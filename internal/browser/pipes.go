package browser

import (
	"errors"
	"os"
	"os/exec"
)

// startPiped starts the browser with a pair of pipes for the protocol.
func startPiped(process *exec.Cmd) (wire, error) {
	commandsOut, commandsIn, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = commandsOut.Close() }()
	answersOut, answersIn, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, commandsIn.Close())
	}
	defer func() { _ = answersIn.Close() }()

	pipe := newPipeWire(answersOut, commandsIn)
	process.Args = append(process.Args, "--remote-debugging-pipe")
	if err = passPipes(process, commandsOut, answersIn); err == nil {
		err = process.Start()
	}
	if err != nil {
		pipe.close()
		return nil, err
	}
	return pipe, nil
}
