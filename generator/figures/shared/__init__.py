"""What several figures are made from: pictures, layouts, tables, charts and sentences."""
