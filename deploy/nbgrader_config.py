"""nbgrader's settings for everyone on the hub. This file goes in /etc/jupyter."""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "wordle-lab"  # as in the course that `wordle-lab course` makes
c.Exchange.root = "/srv/nbgrader/exchange"
