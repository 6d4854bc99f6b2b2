from feedspiders.cli import main

main(prog_name="feedspiders")
