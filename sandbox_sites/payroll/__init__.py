"""This site is Paylark, an employee's payslips, personal details and bank account."""
