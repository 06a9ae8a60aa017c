from crosssum.cli import main

main()
