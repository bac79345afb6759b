"""Made-up cells with the faults of a real spreadsheet, for a learner who has none to hand."""

UNTIDY_CELLS = """\
Ice cream van: summer log

day\ttemperature\tsky\tcones\tsold out
01/06/2024\t17,5\tcloud\t41\tno
02/06/2024\t24,0\tSun\t95\tyes
03/06/2024\t22,5\tsun\t88\tYes
04/06/2024\t#N/A\train\t12\tno
05/06/2024\t26,5\tcloud\t97\tyes
06/06/2024\t19,0\tsun \t60\tno
07/06/2024\t25,0\train\t35\tno
08/06/2024\t27,5\tsun\t99\tyes
09/06/2024\t16,0\tcloud\t38\tno
10/06/2024\t23,5\tcloud\t90\tyes
Total\t\t\t655\t
"""
