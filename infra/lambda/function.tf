resource "aws_lambda_function" "this" {
  function_name                  = var.name
  role                           = aws_iam_role.this.arn
  package_type                   = "Image"
  image_uri                      = var.image_uri
  architectures                  = [var.architecture]
  memory_size                    = var.memory_mb
  reserved_concurrent_executions = var.max_instances

  # A tick waits for the pushes that it has begun, and a trigger may allow its target 300 s.
  timeout = 330

  image_config {
    command = ["lambda"]
  }

  environment {
    variables = merge({ QUARKUS_DATASOURCE_REACTIVE_MAX_SIZE = "3" }, var.settings, {
      ESCLUSA_DB_URL      = var.db_url
      ESCLUSA_MASTER_KEY  = var.master_key
      ESCLUSA_ADMIN_TOKEN = var.admin_token
    })
  }

  dynamic "vpc_config" {
    for_each = var.network[*]
    content {
      subnet_ids         = vpc_config.value.subnet_ids
      security_group_ids = vpc_config.value.security_group_ids
    }
  }

  depends_on = [aws_cloudwatch_log_group.this, aws_iam_role_policy_attachment.this]
}

# Esclusa authenticates its callers itself. For this type, the provider adds the permissions that open the URL.
resource "aws_lambda_function_url" "this" {
  function_name      = aws_lambda_function.this.function_name
  authorization_type = "NONE"
}

resource "aws_cloudwatch_log_group" "this" {
  name              = "/aws/lambda/${var.name}"
  retention_in_days = 30
}

data "aws_partition" "this" {}

resource "aws_iam_role" "this" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy_attachment" "this" {
  role = aws_iam_role.this.name
  policy_arn = format(
    "arn:%s:iam::aws:policy/service-role/%s",
    data.aws_partition.this.partition,
    var.network == null ? "AWSLambdaBasicExecutionRole" : "AWSLambdaVPCAccessExecutionRole",
  )
}
