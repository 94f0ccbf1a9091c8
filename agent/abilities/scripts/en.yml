source: Worked out by a script
where: Show SQL gives it, with its queries
