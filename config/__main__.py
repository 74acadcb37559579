from config.launcher import main

main()
