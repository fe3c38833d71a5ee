"""What reads Feast: the demand forecast, and the plan for the vans."""
