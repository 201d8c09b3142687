# The function runs `maintain` for each Scheduled Event. IAM admits the timer, so it needs no token.
resource "aws_cloudwatch_event_rule" "maintain" {
  name                = "${var.name}-maintain"
  schedule_expression = var.schedule
}

resource "aws_cloudwatch_event_target" "maintain" {
  rule = aws_cloudwatch_event_rule.maintain.name
  arn  = aws_lambda_function.this.arn
}

resource "aws_lambda_permission" "maintain" {
  function_name = aws_lambda_function.this.function_name
  action        = "lambda:InvokeFunction"
  principal     = "events.amazonaws.com"
  source_arn    = aws_cloudwatch_event_rule.maintain.arn
}

# The next tick does the work of one that failed or found no free instance.
resource "aws_lambda_function_event_invoke_config" "maintain" {
  function_name                = aws_lambda_function.this.function_name
  maximum_retry_attempts       = 0
  maximum_event_age_in_seconds = 60
}
