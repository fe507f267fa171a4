from rubric_static.cli import main

main()
