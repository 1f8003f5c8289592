from playground.cli import main

main(prog_name="rnn-playground")
