responses:
  utter_ask_order:
    - text: Give me your order number.
  utter_shipped:
    - text: Your order {id} has shipped.
  utter_late:
    - text: This was our fault, and we're sorry.
