from facilitator.cli.app import main

main()
