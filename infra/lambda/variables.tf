variable "name" {
  description = "The name of the function, and of its role and timer."
  type        = string
  default     = "esclusa"
}

variable "image_uri" {
  description = "The image that infra/Containerfile builds, in an ECR repository of the same region."
  type        = string
}

variable "architecture" {
  description = "That of the image: x86_64 or arm64."
  type        = string
  default     = "x86_64"
}

variable "db_url" {
  description = "postgresql://user:password@host:port/db"
  type        = string
  sensitive   = true
}

variable "master_key" {
  description = "Encrypts stored secrets. It cannot be changed later."
  type        = string
  sensitive   = true

  validation {
    condition     = length(var.master_key) >= 32
    error_message = "The master key needs 32 or more characters."
  }
}

variable "admin_token" {
  description = "The operator's bearer token."
  type        = string
  sensitive   = true

  validation {
    condition     = length(var.admin_token) >= 32
    error_message = "The function's URL is public, so the operator's token needs 32 or more characters."
  }
}

variable "settings" {
  description = "Further environment variables."
  type        = map(string)
  default     = {}
}

variable "network" {
  description = "Where the function runs, if the database is in a VPC. Pushes to the internet then need a NAT gateway."
  type        = object({ subnet_ids = list(string), security_group_ids = list(string) })
  default     = null
}

variable "max_instances" {
  description = "The most requests at once, long polls included. Each instance takes up to 4 database connections."
  type        = number
  default     = 20
}

variable "memory_mb" {
  description = "Lambda gives CPU in proportion to memory."
  type        = number
  default     = 1024
}

variable "schedule" {
  description = "When housekeeping runs and pushes go out. EventBridge ticks once a minute at most."
  type        = string
  default     = "rate(1 minute)"
}
