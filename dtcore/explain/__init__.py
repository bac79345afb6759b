"""Why a tree answers as it does: paths, rules, importance and exports."""
