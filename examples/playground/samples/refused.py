# Line 4 names no tool. The check finds that before the script
# starts, so the mail on line 3 is never sent.
tools.mail.send(subject="The figures follow")
tools.shop.get_sails(region="north", quarter=3)
