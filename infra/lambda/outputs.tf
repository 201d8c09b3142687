output "url" {
  description = "The endpoint of the MNS API, the functions and the operator's API."
  value       = aws_lambda_function_url.this.function_url
}

output "function_name" {
  description = "For alarms, or to put an HTTP API in front."
  value       = aws_lambda_function.this.function_name
}
