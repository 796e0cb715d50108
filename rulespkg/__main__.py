from rulespkg.cli import main

main()
